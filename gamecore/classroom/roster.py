"""The class list: a plain one, or an export from Canvas or Moodle."""

import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from gamecore.classroom.names import Student, plain
from gamecore.classroom.sheets import read_sheet
from gamecore.errors import FileError

HEADINGS = {
    "name": ("student", "name", "fullname", "studentname"),
    "first": ("firstname", "givenname", "first"),
    "last": ("lastname", "surname", "familyname", "last"),
    "id": ("id", "identifier", "studentid", "idnumber", "sid"),
    "sis_id": ("sisuserid",),
    "login": ("sisloginid", "login", "loginid", "username"),
    "email": ("email", "emailaddress"),
    "section": ("section",),
}
_NOT_PEOPLE = {"pointspossible", "studenttest", "total", "totals", "average"}
"""Rows that Canvas and spreadsheets add."""
_CONTROL = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f]")


@dataclass(frozen=True)
class Person:
    """A row of the roster."""

    name: str
    id: str = ""
    sis_id: str = ""
    login: str = ""
    email: str = ""
    section: str = ""


class Roster:
    """The people of a class, found by number, login, email address or name."""

    def __init__(self, people: list[Person]) -> None:
        self.people = list(dict.fromkeys(people))
        self._by_key: dict[str, list[Person]] = defaultdict(list)
        self._by_name: dict[str, list[Person]] = defaultdict(list)
        for person in self.people:
            email = person.email.partition("@")[0]
            keys = (person.id, person.sis_id, person.login, person.email, email)
            for key in {key.casefold() for key in keys if key}:
                self._by_key[key].append(person)
            for key in _spellings(person.name):
                self._by_name[key].append(person)

    def candidates(self, student: Student) -> list[Person]:
        """Everyone that a file's name could mean: exactly one person, if all is well."""
        by_name = self._by_name.get(plain(student.name), [])
        by_id = [person for person in self.people if student.id and person.id == student.id]
        # Moodle's numbers belong to one assignment, so a number alone may be a coincidence.
        both = [person for person in by_id if person in by_name]
        return both or self._by_key.get(student.name.casefold()) or by_name or by_id


def read_roster(path: Path) -> Roster:
    """The roster in a CSV file."""
    header, rows = read_sheet(path, _is_header, "a column called Student, Name, Login or Email")
    columns = _columns(header)
    for column in columns.values():
        twins = [n for n, heading in enumerate(header) if heading == header[column]]
        if any(row[n] != row[column] for row in rows for n in twins):
            raise FileError(f"{path} has two different columns called {header[column]!r}.")
    people = []
    for row in rows:
        if broken := [row[column] for column in columns.values() if "\n" in row[column]]:
            raise FileError(f"{path}: {broken[0][:40]!r} runs over a line. Is a quote left open?")
        fields = {
            field: " ".join(_CONTROL.sub("", row[column]).split())
            for field, column in columns.items()
        }
        parts = f"{fields.pop('first', '')} {fields.pop('last', '')}".strip()
        fields["id"] = re.sub(r"^Participant |\.0+$", "", fields.get("id", ""))
        fallback = fields.get("login") or fields.get("email") or fields["id"]
        fields["name"] = fields.get("name") or parts or fallback
        if fields["name"] and plain(fields["name"]) not in _NOT_PEOPLE:
            people.append(Person(**fields))
    if not people:
        raise FileError(f"{path} lists no students.")
    return Roster(people)


def _columns(header: list[str]) -> dict[str, int]:
    return {
        field: header.index(heading)
        for field, headings in HEADINGS.items()
        for heading in reversed(headings)
        if heading in header
    }


def _is_header(header: list[str]) -> bool:
    return not _columns(header).keys().isdisjoint({"name", "last", "login", "email"})


def _spellings(name: str) -> set[str]:
    """The name starting from each of its words, since `Ada King` is `kingada` to Canvas."""
    words = re.split(r"[\s,]+", name)
    return {plain("".join(words[n:] + words[:n])) for n in range(len(words))} - {""}
