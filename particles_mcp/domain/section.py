"""The record that a part of the settings is."""

from operator import itemgetter
from typing import Any, ClassVar, Self, dataclass_transform


@dataclass_transform(kw_only_default=True)
class Section(tuple[Any, ...]):
    """Like a `NamedTuple` whose fields all have defaults.

    To define one of those compiles code, and for all the sections that was a tenth of a hook's own time.
    """

    _fields: ClassVar[tuple[str, ...]]
    _defaults: ClassVar[dict[str, Any]]

    def __init_subclass__(cls) -> None:
        cls._fields = tuple(cls.__annotations__)
        cls._defaults = {name: getattr(cls, name) for name in cls._fields}
        for index, name in enumerate(cls._fields):
            setattr(cls, name, property(itemgetter(index)))

    def __new__(cls, **values: Any) -> Self:
        if unknown := values.keys() - cls._defaults.keys():
            raise TypeError(f"{cls.__name__} has no {min(unknown)}")
        return super().__new__(cls, (cls._defaults | values).values())

    def _asdict(self) -> dict[str, Any]:
        return dict(zip(self._fields, self, strict=True))

    def _replace(self, **changes: Any) -> Self:
        return type(self)(**self._asdict() | changes)
