"""The array types that every layer shares."""

from typing import TYPE_CHECKING, Any, TypeVar

from numpy.typing import NDArray

Array = NDArray[Any]

if TYPE_CHECKING:
    from numpy.typing import ArrayLike as ArrayLike
else:
    # help() would print NumPy's whole union, of some 400 characters, in every signature.
    ArrayLike = TypeVar("ArrayLike")
