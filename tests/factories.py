import factory
from factory.django import DjangoModelFactory

from campaign.models import Campaign, Seat, User
from characters.models import Ability, Body, Character
from combat.models import Attack, Creature


class UserFactory(DjangoModelFactory):
    class Meta:
        model = User

    username = factory.Sequence(lambda n: f"user{n}")
    password = factory.django.Password("a long password")


class CampaignFactory(DjangoModelFactory):
    class Meta:
        model = Campaign

    name = factory.Sequence(lambda n: f"Campaign {n}")


class SeatFactory(DjangoModelFactory):
    class Meta:
        model = Seat

    campaign = factory.SubFactory(CampaignFactory)
    user = factory.SubFactory(UserFactory, is_guest=True)
    name = factory.Sequence(lambda n: f"Seat {n}")

    class Params:
        gm = factory.Trait(role=Seat.Role.GM, user=factory.SubFactory(UserFactory))


class BodyFactory(DjangoModelFactory):
    class Meta:
        model = Body

    karma = 5


class CharacterFactory(DjangoModelFactory):
    class Meta:
        model = Character

    seat = factory.SubFactory(SeatFactory)
    body = factory.SubFactory(BodyFactory, campaign=factory.SelfAttribute("..seat.campaign"))
    name = factory.Sequence(lambda n: f"Hero {n}")


class AbilityFactory(DjangoModelFactory):
    class Meta:
        model = Ability

    campaign = factory.SubFactory(CampaignFactory)
    name = factory.Sequence(lambda n: f"Ability {n}")


class AttackFactory(DjangoModelFactory):
    class Meta:
        model = Attack

    name = "Bite"
    attack_step = 7
    damage_step = 9


class CreatureFactory(DjangoModelFactory):
    class Meta:
        model = Creature
        skip_postgeneration_save = True

    campaign = factory.SubFactory(CampaignFactory)
    name = "Brute"
    initiative_step = 4
    knockdown_step = 5
    physical_defense = spell_defense = social_defense = 7
    physical_armor = 4
    wound_threshold = 9
    death = 32
    bite = factory.RelatedFactory(AttackFactory, "creature")
