"""Stock MaskablePPO against a script, saved as an agent that can enter matches and tournaments."""

from pathlib import Path

from sb3_contrib import MaskablePPO

from coven_rl import agents, train

PEAK_RATE = 1.5e-3
WARM_UP = 0.1  # of the budget
# Short rollouts of many games, each seen once: fresh games are cheap. Only the outcome counts,
# whenever it comes, so nothing is discounted.
SETTINGS = {"n_steps": 16, "batch_size": 512, "n_epochs": 1, "gamma": 1.0, "gae_lambda": 0.9}


def learning_rate(left: float) -> float:
    """Up, then down to nothing. At the full rate, Adam's first steps spoil the value head."""
    return PEAK_RATE * max(min((1 - left) / WARM_UP, left), 0)


def main(
    steps: int = 250_000,
    games_at_once: int = 256,
    games: int = 200,
    out: Path = Path("maskable_ppo.safetensors"),
) -> MaskablePPO:
    # Shaping pays for VP and Injuries as they come; staggering mixes the stages of a battle.
    env = agents.make_vec_env(
        "coven", games_at_once, opponent="greedy", shaping=1.0, stagger=True, seed=0
    )
    model = MaskablePPO(
        agents.CandidatePolicy, env, learning_rate=learning_rate, vf_coef=1.0, seed=0, **SETTINGS
    )
    print(f"Training for {steps:,} steps.")
    model.learn(steps)
    for opponent in ("random", "greedy"):
        result = train.match(agents.from_sb3(model), opponent, games=games)
        print(f"Against {opponent}: {result.score:.2f} ({result.low:.2f} to {result.high:.2f})")

    agents.from_sb3(model).save(out)  # not model.save, whose pickles agents.load refuses
    print(f"Saved {out}. Try: coven match {out} novice")
    return model


if __name__ == "__main__":
    main()
