"""The properties that a dotted name such as `seller.phone` stands for."""

from collections.abc import Mapping

from ontobase.errors import did_you_mean
from ontobase.ontology.model import Class, Property
from ontobase.ontology.specs import Key
from ontobase.ontology.yaml_file import YamlFile


def properties_at(path: str, classes: Mapping[str, Class], file: YamlFile, key: Key) -> list[Property]:
    """Those of any class, since `--class` may pick any. A name that leads to no values is reported."""
    holders, named = list(classes.values()), []
    for step in path.split("."):
        properties = [prop for cls in holders for prop in cls.properties.values()]
        if not (named := [prop for prop in properties if prop.name == step]):
            file.report(key, f"there is no property {path!r}", did_you_mean(step, {one.name for one in properties}))
            return []
        nested = {prop.nested for prop in named}
        holders = [cls for cls in classes.values() if any(one.name in nested for one in cls.lineage())]
    if all(prop.nested for prop in named):
        file.report(key, f"{path} holds records", f"Name one of their properties, as in {path}.name.")
    return named
