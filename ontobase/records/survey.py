"""What is found in a document before anything is known of other documents."""

from functools import cached_property

from ontobase.matching.templates import Page
from ontobase.recognize.reader import Reader
from ontobase.recognize.recognizer import Recognition, recognize
from ontobase.records.fit import Fitness
from ontobase.records.nested import doubt_values_in_nested_lists
from ontobase.records.news_boxes import doubt_news_boxes
from ontobase.records.segment import find_lists
from ontobase.records.stretches import Plan


class Survey:
    """The slow stages, each run once: a page that votes on its site's template is then extracted without a repeat."""

    def __init__(self, reader: Reader, page: Page) -> None:
        self.reader = reader
        self.page = page

    @property
    def is_begun(self) -> bool:
        return "recognition" in self.__dict__

    @cached_property
    def recognition(self) -> Recognition:
        recognition = recognize(self.reader)
        doubt_values_in_nested_lists(self.reader.document, recognition.candidates)
        doubt_news_boxes(recognition)
        return recognition

    @cached_property
    def fitness(self) -> Fitness:
        has_title = any(one.frame.type == "title" and "." not in one.name for one in self.reader.finder.targets)
        return Fitness(self.reader.document, self.recognition.candidates, has_title)

    @cached_property
    def plan(self) -> Plan:
        return find_lists(self.fitness)
