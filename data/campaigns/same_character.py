"""Telling whether an id still means the character that it meant earlier in the log.

Ids are handed out in order. So after an undo the next newcomer takes the id of whoever was undone,
and an amendment that adds or drops someone shifts the ids of everyone who came later.
"""

from aoe_tui.core.diff import Put
from aoe_tui.session.history import Entry, Store


def may_have_passed_on(store: Store, number: int, since: int) -> bool:
    """Whether any entry after the one numbered `since` may have given this id to someone else."""
    entries = (store.entry(later) for later in range(since + 1, store.head.count + 1))
    return any(_may_pass_on(store, entry, number) for entry in entries)


def _may_pass_on(store: Store, entry: Entry, number: int) -> bool:
    if entry.rollback is None:  # The entry was lost with its file, so nobody can tell.
        return True
    if entry.kind == "action":
        first_new_id = _next_id_before(entry)
        return first_new_id is not None and first_new_id <= number
    paths = [change.path for change in entry.rollback]
    places = (["characters", str(number)], ["library", "bestiary", str(number)])
    comes_or_goes = any(place in paths for place in places)
    is_renamed = any([*place, "name"] in paths for place in places)
    if not (comes_or_goes or is_renamed):
        return False
    amendment = store.entry(entry.target) if entry.kind in ("undo", "redo") else entry
    if amendment.kind != "amend":
        return False
    return comes_or_goes or _bears_on_ids(store, amendment)


def _bears_on_ids(store: Store, amendment: Entry) -> bool:
    """Whether an amendment changed any action that adds someone."""
    versions = [amendment, store.entry(amendment.target), *amendment.revised]
    return any(_next_id_before(version) is not None for version in versions)


def _next_id_before(entry: Entry) -> int | None:
    """Return the id that was next before an entry, if the entry changed which one is."""
    for change in entry.rollback or ():
        if isinstance(change, Put) and change.path == ["next_id"]:
            return int(change.value)
    return None
