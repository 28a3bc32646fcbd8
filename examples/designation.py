"""Field a new Designation against Terra-28. It is all in drowned-parish.toml, and needs no code."""

from pathlib import Path

from coven_rl import envs, train

DESIGNATIONS = [Path(__file__).with_name("drowned-parish.toml"), "terra-28"]  # one for each seat


def main(games: int = 1000) -> float:
    env = envs.make("coven", designations=DESIGNATIONS)
    env.reset(seed=0)
    scenario = env.scenario()
    print(f"A random list: {scenario['lists'][0]}")
    print(f"Its Mission: {scenario['missions'][0]}")

    # Scripts read the rules, so they can play a Designation that they have never seen.
    match = train.match("tactician", "tactician", games=games, designations=DESIGNATIONS)
    result = match.by_seat["player_0"]
    print(f"Against Terra-28: {result.score:.2f} ({result.low:.2f} to {result.high:.2f})")
    return result.score


if __name__ == "__main__":
    main()
