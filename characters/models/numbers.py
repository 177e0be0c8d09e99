"""Validators for the game's numbers."""

from django.core.validators import BaseValidator, MaxValueValidator, MinValueValidator

from rules.limits import MAX_ATTRIBUTE, MAX_DIFFICULTY, MAX_RANK, MAX_STEP, MAX_TOTAL


def between(least: int, most: int) -> list[BaseValidator]:
    return [MinValueValidator(least), MaxValueValidator(most)]


ATTRIBUTE = between(1, MAX_ATTRIBUTE)
RANK = between(1, MAX_RANK)
STEP = between(1, MAX_STEP)
DIFFICULTY = between(1, MAX_DIFFICULTY)
BONUS = between(0, MAX_STEP)
MODIFIER = between(-MAX_STEP, MAX_STEP)
RATING = between(1, 10 * MAX_TOTAL)
