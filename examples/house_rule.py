"""Measure what a house rule does to a match-up. The rule is in quagmire.toml.

From this folder, this gives its exact effect on one Attack:

    coven odds --attacker gunner --weapon blaster --target acolyte --rules quagmire.toml
"""

from pathlib import Path

from coven_rl import train

QUAGMIRE = Path(__file__).with_name("quagmire.toml")
LISTS = ["firing-line", "flagellants"]  # one for each seat


def main(games: int = 1000) -> dict[str, float]:
    print(f"The score of {' against '.join(LISTS)}, with tactician playing both:")
    scores = {}
    for label, rules in {"As printed": None, "In a quagmire": QUAGMIRE}.items():
        match = train.match("tactician", "tactician", games=games, lists=LISTS, rules=rules)
        result = match.by_seat["player_0"]
        print(f"{label}: {result.score:.2f} ({result.low:.2f} to {result.high:.2f})")
        scores[label] = result.score
    return scores


if __name__ == "__main__":
    main()
