"""The Crucible's Multiplayer Battles for people at a table."""

from coven_rl.envs.core.game import State
from coven_rl.envs.core.guide import Term
from coven_rl.envs.crucible.glossary import CONTROL
from coven_rl.envs.crucible.guide import CrucibleGuide
from coven_rl.envs.multiplayer.describe import scoring_terms
from coven_rl.envs.multiplayer.guide import FormatGuide, herald_of


class MultiplayerGuide(FormatGuide, CrucibleGuide):
    def objectives(self, state: State) -> list[Term]:
        sheet = herald_of(state).sheet
        return [*scoring_terms(sheet, CONTROL.format(s=sheet)), *self.reference(state)]
