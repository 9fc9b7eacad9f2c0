"""Load and list output profiles."""

from pathlib import Path

from ontobase import bundled
from ontobase.api.bundled import descriptions
from ontobase.api.ontologies import OntologyLike, load_ontology
from ontobase.errors import UsageError
from ontobase.output.profiles import load
from ontobase.output.profiles.model import Profile


def load_profile(profile: Profile | str | Path, ontology: OntologyLike, *, cls: str | None = None) -> Profile:
    """Load a YAML file or a bundled profile, for an ontology's records. Raises `OntologyError` with every mistake."""
    loaded = load_ontology(ontology)
    own = loaded.record_class(cls)
    if not isinstance(profile, Profile):
        return load.load(profile, loaded, own)
    if (profile.cls.iri, list(profile.cls.properties)) != (own.iri, list(own.properties)):
        raise UsageError(f"the profile {profile.name} was loaded for another class than {own.name} of {loaded.name}")
    return profile


def bundled_profiles() -> dict[str, str]:
    """The description of each bundled profile, by its name."""
    return descriptions(bundled.PROFILES)
