"""What an action asks of the database, once the cache is warm."""

from uuid import uuid4

import pytest
from django.conf import settings
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from campaign.models import Campaign
from tests.benchmarks.stage import set_table


@pytest.fixture
def table(db, stamps_alone):
    return set_table(20)


@pytest.fixture
def statements_of(table):
    """Sends an action as the GM. Beginning and ending the transaction are not counted."""
    gm, fight = Client(), Campaign.objects.get(pk=table.campaign).fight
    gm.cookies[settings.SESSION_COOKIE_NAME] = table.gm

    def send(type, from_the_page=False, **values):
        data = {"action_id": uuid4(), "type": type, **values}
        with CaptureQueriesContext(connection) as queries:
            if from_the_page:
                reply = gm.post(table.page, data, headers={"HX-Request": "true"})
            else:
                reply = gm.post(f"/api/encounters/{fight}/actions/", data, content_type="application/json")
        assert reply.status_code == 200, reply.text
        return [query["sql"] for query in queries if "SAVEPOINT" not in query["sql"]]

    return send


@pytest.mark.parametrize("from_the_page", [False, True])
def test_an_attack_among_twenty_makes_at_most_twelve_queries(table, statements_of, from_the_page):
    # Each hits, wounds and knocks down: three changes to one body.
    rolls = {"attack": 12, "damage": 40, "knockdown": 2}
    typed = {f"rolls.{name}": total for name, total in rolls.items()} if from_the_page else {"rolls": rolls}
    for turn in range(2):
        made = statements_of(
            "attack", from_the_page, actor=table.foes[turn], target=table.foes[turn + 5], **typed
        )
    assert len(made) <= 12, "\n".join(made)
    assert sum(sql.startswith('UPDATE "characters_body"') for sql in made) == 1


def test_everyones_initiative_is_one_update(statements_of):
    statements_of("next_round")
    assert sum(sql.startswith('UPDATE "combat_turn"') for sql in statements_of("initiative")) == 1
