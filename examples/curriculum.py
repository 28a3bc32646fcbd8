"""Train for a reward of your own, on a curriculum of ever more varied lists."""

from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.evaluation import evaluate_policy
from stable_baselines3.common.vec_env import VecEnv, VecEnvWrapper
from stable_baselines3.common.vec_env.base_vec_env import VecEnvObs, VecEnvStepReturn

from coven_rl import agents

COST_OF_A_MODEL = 0.5  # a win pays 1
PEAK_RATE, WARM_UP = 1.5e-3, 0.1  # these and the settings are as in maskable_ppo.py
SETTINGS = {"n_steps": 16, "batch_size": 512, "n_epochs": 1, "gamma": 1.0, "gae_lambda": 0.9}
# Each stage is a pool of lists and their weights, from which both seats draw.
STAGES = (
    {"congregation": 1},
    {"congregation": 1, "firing-line": 1, "flagellants": 1, "summoners": 1},
    {"random": 1},
)


class CountTheCost(VecEnvWrapper):
    """Charges for each of the learner's models that was slain, as a game ends."""

    def reset(self) -> VecEnvObs:
        return self.venv.reset()

    def step_wait(self) -> VecEnvStepReturn:
        observations, rewards, dones, infos = self.venv.step_wait()
        for row in dones.nonzero()[0]:
            cost = COST_OF_A_MODEL * infos[row]["slain"]
            rewards[row] -= cost
            infos[row]["episode"]["r"] -= cost  # SB3's logs and evaluations read this total
        return observations, rewards, dones, infos


def learning_rate(left: float) -> float:
    """Up, then down to nothing, in each stage."""
    return PEAK_RATE * max(min((1 - left) / WARM_UP, left), 0)


def make_env(size: int, **options: object) -> VecEnv:
    return CountTheCost(agents.make_vec_env("coven", size, opponent="greedy", seed=0, **options))


def report(label: str, model: MaskablePPO, games: int) -> float:
    """The mean reward on held-out lists and maps."""
    mean, spread = evaluate_policy(model, make_env(games, split="test"), n_eval_episodes=games)
    print(
        f"{label}: a mean reward of {mean:+.2f}, with a standard error of {spread / games**0.5:.2f}"
    )
    return mean


def main(
    steps_a_stage: int = 60_000, games_at_once: int = 256, games: int = 300
) -> tuple[float, float]:
    env = make_env(games_at_once, shaping=1.0, stagger=True)
    model = MaskablePPO(
        agents.CandidatePolicy, env, learning_rate=learning_rate, vf_coef=1.0, seed=0, **SETTINGS
    )
    before = report("Before", model, games)
    for pool in STAGES:
        print(f"Training on: {', '.join(pool)}")
        env.set_scenario(lists=pool)  # for later games; learn() begins by restarting them all
        model.learn(steps_a_stage)
    return before, report("After", model, games)


if __name__ == "__main__":
    main()
