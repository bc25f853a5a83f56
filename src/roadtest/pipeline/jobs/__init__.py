"""What each rule runs. A module has the name of its rule, and a function `run`.

Each job loads, calls the library and saves. Its keywords come from the planner's instructions.
"""
