from string import Formatter

import polib
import pytest

from abgui.explain.language import LOCALES, language, system_language
from abgui.resources import resource
from abgui.support.message import Count, formula, joined, msg, msg_n
from tests.support.catalogue import source_messages


def placeholders(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


@pytest.mark.parametrize("code", sorted(set(LOCALES) - {"en"}))
def test_the_catalogue_has_every_message_with_its_placeholders_and_no_other(code):
    catalogue = polib.pofile(str(resource("locale", f"{code}.po")))
    assert {entry.msgid: entry.msgid_plural or None for entry in catalogue} == source_messages()
    for entry in catalogue:
        originals = filter(None, (entry.msgid, entry.msgid_plural))
        for original, translation in zip(originals, entry.msgstr_plural.values() or [entry.msgstr], strict=True):
            assert translation
            assert placeholders(translation) == placeholders(original), original


@pytest.mark.parametrize("code", sorted(set(LOCALES) - {"en"}))
def test_the_compiled_catalogue_is_up_to_date(code):
    compiled = polib.pofile(str(resource("locale", f"{code}.po"))).to_binary()
    assert resource("locale", f"{code}.mo").read_bytes() == compiled, "run packaging/translations.py"


def test_nothing_is_said_as_nothing_and_a_formula_is_never_translated():
    assert (language("fr")(joined(" ", [])), language("fr")(formula("Close"))) == ("", "Close")


def test_plurals_and_thousands_follow_the_language():
    none = msg_n("{count} cut", "{count} cuts", 0)
    assert (language("en")(none), language("fr")(none)) == ("0 cuts", "0 coupure")
    assert (language("en")(Count(7330)), language("fr")(Count(7330))) == ("7,330", "7\u202f330")


@pytest.mark.parametrize(("value", "code"), [("fr_CA.UTF-8", "fr"), ("de:fr:en", "fr"), ("de_DE", "en"), ("C", "en")])
def test_the_language_comes_from_the_system(monkeypatch, value, code):
    monkeypatch.setenv("LANGUAGE", value)
    assert system_language() == code


def test_french_avoids_words_that_teachers_do_not_use_and_two_colons_in_a_title():
    catalogue = str(polib.pofile(str(resource("locale", "fr.po")))).lower()
    assert [word for word in ("graine", "disposition") if word in catalogue] == []
    assert language("fr")(msg("{title} (key)", title="TD 5 : jeux")) == "TD 5 : jeux (corrigé)"
