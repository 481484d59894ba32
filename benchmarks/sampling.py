"""How often the 95% interval of `report --sample` holds the mean distance of the exact report."""

from measuring import agree

from wordladder import Pipeline

SEEDS = 200


def coverage(words, _repeats):
    yield "Words", "Sources", f"Of {SEEDS} intervals, right", "Margin", "Diameter exact"
    for length, sources in (3, 32), (4, 32), (5, 32), (5, 256), (7, 256):
        with Pipeline(words, length=length) as pipeline:
            exact = pipeline.report("exact")["total"]
            totals = [
                pipeline.report("sampled", sample=sources, seed=seed)["total"]
                for seed in range(SEEDS)
            ]
        right = margins = met = 0
        for total in totals:
            low, high = total["sampled"]["mean_distance_95"]
            least, most = total["diameter"], total["sampled"]["diameter_at_most"]
            agree("the diameter's bounds", least <= exact["diameter"] <= most, True)
            right += low <= exact["mean_distance"] <= high
            margins += (high - low) / 2
            met += least == most
        margin = f"{margins / SEEDS / exact['mean_distance']:.1%}"
        yield f"{length} letters", sources, right, margin, met
