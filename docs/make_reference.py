"""Write docs/reference.md from the docstrings of the public names.

python docs/make_reference.py
"""

import inspect
import re
import textwrap
from pathlib import Path

import roadtest as rt

PAGE = Path(__file__).with_name("reference.md")
OPENING = """\
# Reference

This page is made from the docstrings by `python docs/make_reference.py`, so edit those instead.
[Python](api.md) is the guided tour. Where a parameter or a method is the same as an earlier one,
this page links to it, and `help()` gives it in full."""
# A name belongs to the first topic that lists the start of its module.
TOPICS = {
    "Evaluating and backtesting": ("referee", "studies"),
    "Tests": ("evaluation",),
    "Models of a series' own history": ("models.history",),
    "Interval and quantile models": ("models.intervals",),
    "Distribution models": ("models.distributions",),
    "Point models": ("models",),
    "Plots": ("reporting",),
    "Readers": ("datasets",),
}
# These open their topics, so that the others link to them. The rest follow in alphabetical order.
LEADING = {"evaluate", "TubeNet", "WES", "LGBPlus"}
LISTS = {"Parameters", "Attributes", "Returns", "Raises"}


def sections(definition):
    """Split the docstring of a `definition` by heading. The text before the first is under ""."""
    opening, *rest = re.split(r"^(\w[\w ]*)\n-{3,}\n", inspect.getdoc(definition), flags=re.M)
    return {"": opening} | dict(zip(rest[::2], rest[1::2], strict=True))


def entries(section):
    """List each entry of a numpydoc `section`: its first line, and the indented text under it."""
    return re.findall(r"^(\S.*)((?:\n +.*)*)", section, flags=re.M)


def wrapped(text, indent=""):
    """Fill `text` to the page's width, with an `indent` on all lines but the first."""
    words = " ".join(text.replace("``", "`").split())
    return textwrap.fill(
        words, 100, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False
    )


def link(name):
    """Link to the heading of `name`."""
    return f"[`{name}`](#{name.lower().replace(' ', '-')})"


def call(name, definition):
    """Write how to call a `definition` under `name`, without types, which its docstring gives."""
    parameters = [
        parameter.replace(annotation=parameter.empty)
        for parameter in inspect.signature(definition).parameters.values()
        if parameter.name != "self"
    ]
    return f"{name}{inspect.Signature(parameters)}"


def is_ours(definition):
    """Say whether roadtest defines `definition`, and not a library that it builds on."""
    return getattr(definition, "__module__", "").startswith("roadtest.")


def members(cls):
    """Map our public methods of `cls`, and properties that it does not list, to their functions."""
    attributes = re.findall(r"^\w+", sections(cls).get("Attributes", ""), flags=re.M)
    found = {}
    for name, member in inspect.getmembers(cls):
        function = getattr(member, "fget", getattr(member, "func", member))
        if name.startswith("_") or name in attributes:
            continue
        if inspect.isfunction(function) and is_ours(function):
            found[name] = function
    return found


def bullet(first_line, text):
    """Write one entry of a list, from its `first_line` and its `text`."""
    name, _, kind = first_line.partition(" : ")
    label = f"`{name}` ({kind})" if kind else f"`{name}`"
    return wrapped(f"- {label}: {text}" if text else f"- {label}", "  ")


def listing(section, owner, first_owners):
    """Write a `section` of `owner` as a list, and link to entries that `first_owners` has seen."""
    lines, repeated = [], {}
    for first_line, text in entries(section):
        first = first_owners.setdefault((first_line, *text.split()), owner)
        if first == owner:
            lines.append(bullet(first_line, text))
        else:
            repeated.setdefault(first, []).append(f"`{first_line.partition(' : ')[0]}`")
    for first, names in repeated.items():
        lines.append(wrapped(f"- {', '.join(names)}: as in {link(first)}.", "  "))
    return "\n".join(lines)


def body(definition, owner, first_owners):
    """Yield the paragraphs of the docstring of `definition`, which is or belongs to `owner`."""
    for heading, text in sections(definition).items():
        if heading:
            yield f"**{heading}**"
        if heading in LISTS:
            yield listing(text, owner, first_owners if heading == "Parameters" else {})
        elif heading == "Examples":
            yield f"```pycon\n{text.strip()}\n```"
        else:
            for paragraph in text.strip().split("\n\n"):
                indent = "  " if paragraph.startswith("- ") else ""
                yield "\n".join(wrapped(item, indent) for item in re.split(r"\n(?=- )", paragraph))


def article(name, definition, first_owners):
    """Yield the paragraphs on `name`. Only a class's parameters and methods are not repeated."""
    yield f"### {name}"
    if name in rt.__all__:
        yield f"```text\n{wrapped(call(f'rt.{name}', definition), '    ')}\n```"
    if not inspect.isclass(definition):
        yield from body(definition, name, {})
        return
    yield from body(definition, name, first_owners)
    repeated = {}
    for member, function in members(definition).items():
        first = first_owners.setdefault(function, name)
        if first == name:
            is_method = inspect.isfunction(getattr(definition, member))
            yield f"#### `{definition.__name__}.{call(member, function) if is_method else member}`"
            yield from body(function, name, {})
        else:
            repeated.setdefault(first, []).append(f"`{member}`")
    for first, names in repeated.items():
        yield wrapped(f"It shares {', '.join(names)} with {link(first)}.")


def by_topic():
    """Group the public definitions by topic, and end with the classes that functions return."""
    topics = {topic: {} for topic in [*TOPICS, "Results"]}
    for name in sorted(rt.__all__, key=lambda name: (name not in LEADING, name.lower())):
        definition = getattr(rt, name)
        module = definition.__module__.removeprefix("roadtest.")
        topic = next(topic for topic, starts in TOPICS.items() if module.startswith(starts))
        topics[topic][name] = definition
        result = inspect.signature(definition).return_annotation
        for cls in filter(is_ours, reversed(getattr(result, "__mro__", []))):
            topics["Results"][f"class {cls.__name__}"] = cls
    return topics


def reference():
    """Return the whole page."""
    contents, articles, first_owners = [], [], {}
    for topic, definitions in by_topic().items():
        contents.append(wrapped(f"- **{topic}:** {', '.join(map(link, definitions))}", "  "))
        articles.append(f"## {topic}")
        for name, definition in definitions.items():
            articles += article(name, definition, first_owners)
    return "\n\n".join([OPENING, "\n".join(contents), *articles]) + "\n"


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
