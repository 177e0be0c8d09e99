"""Inviting, tokens, removing a player, and deleting and taking back, from the pages."""

import pytest
from playwright.sync_api import expect

from campaign.models import User
from tests.browser.windows import LAPTOP, PHONE, button, look, press

SIZES = pytest.mark.parametrize(("size", "label"), [(LAPTOP, "laptop"), (PHONE, "phone")])


@SIZES
def test_the_owner_invites_a_gm_who_makes_and_revokes_a_token(windows, game, size, label):
    User.objects.filter(pk=game.gm.user_id).update(is_superuser=True)
    owner = windows.open(size, game.gm.user)
    owner.get_by_role("link", name="Game masters").click()
    owner.get_by_label("Who it is for").fill("Bo")
    button(owner, "Make a link").click()
    link = owner.get_by_label("Sign-up link for Bo").input_value()
    look(owner, f"{label}-gms")

    bo = windows.open(size, path=link)
    look(bo, f"{label}-sign-up")
    bo.get_by_label("Username").fill("bo")
    for field in bo.locator("[type=password]").all():
        field.fill("drowned-lantern")
    button(bo, "Create account").click()
    bo.get_by_role("link", name="Account and tokens").click()
    button(bo, "Make a token").click()
    expect(bo.get_by_label("Your new token")).to_be_visible()
    look(bo, f"{label}-account")
    button(bo, "Revoke").click()
    expect(bo.get_by_text("You have no token")).to_be_visible()

    owner.reload()
    button(owner, "Shut out").click()
    expect(button(owner, "Let back in")).to_be_visible()
    bo.reload()
    expect(button(bo, "Sign in")).to_be_visible()
    look(bo, f"{label}-shut-out")


@SIZES
def test_what_is_deleted_is_taken_back_and_a_removed_player_is_out_at_once(windows, game, size, label):
    game.do("retire", actor="Targ")
    ghoul, phone = game.campaign.creatures.get(name="Ghoul"), windows.phone(game, "Thom")
    gm = windows.open(size, game.gm.user, f"/admin/combat/creature/{ghoul.pk}/delete/")
    look(gm, f"{label}-delete-creature")
    gm.get_by_role("button", name="Delete it").click()
    expect(gm.get_by_text("was deleted")).to_be_visible()
    gm.wait_for_load_state()
    look(gm, f"{label}-creatures-after")
    gm.get_by_role("link", name="Deleted", exact=True).click()
    look(gm, f"{label}-deleted")
    press(gm.locator("#heroes"), "Take back")
    button(gm.locator("#creatures"), "Take back").click()
    expect(gm.locator(".empty")).to_have_count(2)

    gm.goto("/")
    look(gm, f"{label}-campaigns")
    gm.get_by_text("Delete the campaign").click()
    look(gm, f"{label}-delete-campaign")
    button(gm, "Delete the campaign").click()
    phone.get_by_role("link", name="Back to").click()
    expect(phone.get_by_text("This table is closed")).to_be_visible()
    look(phone, "phone-closed")
    look(gm, f"{label}-campaigns-deleted")
    button(gm, "Take back").click()
    expect(gm.locator("h1")).to_have_text(game.campaign.name)
    phone.reload()
    expect(phone.locator("h1")).to_have_text("Thom Hammerblade")

    gm.goto(f"{game.campaign.get_absolute_url()}seats/")
    look(gm, f"{label}-seats-taken")
    button(gm, "Remove the player").click()
    expect(phone.get_by_text("Welcome to Kaer")).to_be_visible()
