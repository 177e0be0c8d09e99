"""Every route, and who may reach it. `test_routes.py` walks them all, and fails if one is missing here.

A route goes by its name or, if it has none, by its pattern. Its arguments are filled by name from
the `ids` fixture there, and a second item here says which id stands for which argument.
"""

# The gm also owns the installation. The player plays the hero in the address, and the teammate another.
# The outsider is another campaign's GM.
GM = frozenset({"gm"})
GM_AND_OWN_PLAYER = GM | {"player"}
PLAYERS = GM_AND_OWN_PLAYER | {"teammate"}
TABLE = PLAYERS | {"display"}
ANY_GM = GM | {"outsider"}
SIGNED_IN = TABLE | ANY_GM
ANYONE = SIGNED_IN | {"stranger"}

ROUTES = {
    # The ways in
    "healthz": ANYONE,
    "sign_in": ANYONE,
    "claim": ANYONE,
    "join": (ANYONE, {"signature": "join_signature"}),
    "sign_up": (ANYONE, {"invitation_id": "gm_invitation", "signature": "sign_up_signature"}),
    "sign_out": SIGNED_IN,
    "choose_language": SIGNED_IN,
    # Accounts
    "home": SIGNED_IN,
    "load_demo": ANY_GM,
    "load_second_demo": ANY_GM,
    "account": ANY_GM,
    "revoke_token": GM,
    "gms": GM,
    "change_gm": GM,
    "withdraw_gm": (GM, {"invitation_id": "gm_invitation"}),
    # A campaign
    "dashboard": TABLE,
    "log": TABLE,
    "seats": GM,
    "add_seat": GM,
    "invite_all": GM,
    "change_seat": GM,
    "choose_address": GM,
    "another_browser": PLAYERS - GM,
    "house_rules": TABLE,
    "catalogue": TABLE,
    "new_ability": GM,
    "edit_ability": GM,
    "preview_ability": GM,
    "export_ability": GM,
    "export_abilities": GM,
    "share_abilities": GM,
    "import_abilities": GM,
    "screen": TABLE,
    "screen_panel": TABLE,
    "delete_campaign": GM,
    "take_back_campaign": (GM, {"campaign_id": "deleted_campaign"}),
    "deleted": GM,
    "restock_bestiary": GM,
    "take_back_creature": (GM, {"creature_id": "deleted_creature"}),
    "campaign_home": TABLE,
    "link_card": (TABLE, {"subject_id": "character_id"}),
    "link_suggestions": TABLE,
    "export_adventure": (GM, {"article_id": "adventure_id"}),
    "import_entries": GM,
    "start_encounter": GM,
    "log_entry": (TABLE, {"entry_id": "before"}),
    "search": TABLE,
    "clock": GM,
    "calendar": GM,
    "nights": TABLE,
    "night": TABLE,
    "rest": GM,
    "new_day": GM,
    "treasure": PLAYERS,
    "market": PLAYERS,
    "downtime": PLAYERS,
    "awards": GM,
    # The journal. The article is for the GM and the player alone.
    "journal": TABLE,
    "new_article": PLAYERS,
    "article": GM_AND_OWN_PLAYER,
    "edit_article": GM_AND_OWN_PLAYER,
    "article_history": GM,
    "restore_article": GM,
    "pushed": TABLE,
    "whisper": GM | {"teammate"},
    "put_away": TABLE,  # It touches only the caller's own showing.
    "picture": GM_AND_OWN_PLAYER,
    "portraits": TABLE,
    # Heroes
    "my_sheet": TABLE,
    "new_character": PLAYERS,
    "sheet": GM_AND_OWN_PLAYER,
    "edit_character": GM_AND_OWN_PLAYER,
    "add_note": GM_AND_OWN_PLAYER,
    "set_habits": GM_AND_OWN_PLAYER,
    "pin": PLAYERS,
    "new_gear": GM_AND_OWN_PLAYER,
    "edit_row": GM_AND_OWN_PLAYER,
    "followers": GM,
    "follower": GM_AND_OWN_PLAYER,
    "new_hero": PLAYERS,
    "builder": PLAYERS,
    "usual_talents": PLAYERS,
    "make_adept": GM,
    "take_ready_made": PLAYERS,
    "finish_hero": PLAYERS,
    "discard_draft": PLAYERS,
    "waive_limits": GM,
    "advancement": GM_AND_OWN_PLAYER,
    "new_thread_item": GM,
    "thread_item": GM,
    "free_sheet": GM,  # It is in another campaign of the GM's.
    # Fights
    "new_encounter": GM,
    "party": GM,
    "encounter": GM,
    "bestiary": GM,
    "forecast": GM,
    "upload_map": GM,
    "ping": PLAYERS,
    "terrain": TABLE,
    "map_picture": TABLE,
    "gm_terrain": GM,
    "gm_map_picture": GM,
    "table_display": TABLE,
    # Files
    "transfer": PLAYERS,
    "import_progress": TABLE,
    "confirm_import": PLAYERS,  # It looks only among the caller's own uploads.
    "import_template": (GM, {"key": "layout"}),
    "import_creatures": ANY_GM,
    "import_archive": ANY_GM,
    "export_archive": GM,
    "creatures_csv": GM,
    "reread_notes": GM,
    "log_csv": TABLE,
    "print_party": GM,
    "print_encounter": GM,
    "print_sheet": GM_AND_OWN_PLAYER,
    "sheet_json": GM_AND_OWN_PLAYER,
    # The rules
    "reference": SIGNED_IN,
    "api/rules/<slug:ruleset>/steps/<str:step>/": SIGNED_IN,
    "api/rules/<slug:ruleset>/attributes/<str:value>/": SIGNED_IN,
    "api/rules/<slug:ruleset>/odds/": SIGNED_IN,
    "api/rules/<slug:ruleset>/tests/": SIGNED_IN,
    "api/rules/<slug:ruleset>/yes-or-no/": SIGNED_IN,
    # The API
    "schema": ANYONE,
    "api_docs": ANYONE,
    "campaign-list": SIGNED_IN,
    "campaign-detail": (TABLE, {"pk": "campaign_id"}),
    "campaign-actions": (PLAYERS, {"pk": "campaign_id"}),
    "campaign-log": (TABLE, {"pk": "campaign_id"}),
    "campaign-take-back": (GM, {"pk": "deleted_campaign"}),
    "api/campaigns/<uuid:id>/calls/": (TABLE, {"id": "campaign_id"}),
    "character-list": SIGNED_IN,
    "character-detail": (GM_AND_OWN_PLAYER, {"pk": "character_id"}),
    "creature-list": SIGNED_IN,
    "creature-detail": (GM, {"pk": "creature_id"}),
    "creature-take-back": (GM, {"pk": "deleted_creature"}),
    "encounter-list": SIGNED_IN,
    "encounter-detail": (TABLE, {"pk": "encounter_id"}),
    "encounter-actions": (PLAYERS, {"pk": "encounter_id"}),
    "encounter-combatants": (GM, {"pk": "encounter_id"}),
    "api/encounters/<uuid:id>/forecast/": (GM, {"id": "encounter_id"}),
    # The admin
    "admin/login/": SIGNED_IN,  # It only leads to "sign_in", as every page does for a stranger.
    "admin:login": SIGNED_IN,
    "admin:logout": ANY_GM,
    "admin:index": ANY_GM,
    "admin:app_list": ANY_GM,
    "admin:jsi18n": ANY_GM,
    "admin:password_change": ANY_GM,
    "admin:password_change_done": ANY_GM,
    "admin/(?P<url>.*)$": ANY_GM,
    # Sockets
    "socket": TABLE,
    "no_socket": frozenset(),
}

for app, models in (
    ("characters", ("race", "discipline", "ability", "weapontype", "armortype", "geartype")),
    ("combat", ("creature",)),
):
    for model in models:
        page, row = f"admin:{app}_{model}", {"object_id": f"{model}_id"}
        ROUTES |= {f"{page}_{view}": ANY_GM for view in ("changelist", "add")}
        ROUTES |= {f"{page}_{view}": (GM, row) for view in ("change", "delete", "history")}
        ROUTES[f"admin/{app}/{model}/<path:object_id>/"] = (ANY_GM, row)  # Only redirects to "change".
