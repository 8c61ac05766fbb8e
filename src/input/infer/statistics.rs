//! Tells figures that depend on each other, in whatever way, from figures that are free.

/// Whether the second of each pair varies and yet follows from the first.
pub fn determines(pairs: &[(i128, i128)]) -> bool {
    const CONVINCING: usize = 6;
    let (all, mut pairs) = (pairs.len(), pairs.to_vec());
    pairs.sort_unstable();
    pairs.dedup();
    let single_valued = pairs.windows(2).all(|two| two[0].0 != two[1].0);
    let changes = pairs.windows(2).filter(|two| two[0].1 != two[1].1).count();
    let nearly = pairs.len() > CONVINCING && correlation(&pairs) > 0.93;
    nearly || single_valued && changes > 0 && all - pairs.len() >= CONVINCING * 2
}

/// Whether the second of each pair grows with the first by more than chance explains.
pub fn grow_together(pairs: &[(i128, i128)]) -> bool {
    // Three and a half standard errors of the correlation of unrelated figures.
    correlation(pairs) > (3.5 / (pairs.len() as f64).sqrt()).clamp(0.25, 0.9)
}

/// Whether it could, as far as so few pairs can tell.
pub fn may_grow_together(pairs: &[(i128, i128)]) -> bool {
    correlation(pairs) > 0.25
}

/// Spearman's, so that it does not matter how fast the one grows with the other.
fn correlation(pairs: &[(i128, i128)]) -> f64 {
    let (xs, ys) =
        (centred_ranks(pairs.iter().map(|pair| pair.0)), centred_ranks(pairs.iter().map(|pair| pair.1)));
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let scale = (dot(&xs, &xs) * dot(&ys, &ys)).sqrt();
    if scale > 0.0 { dot(&xs, &ys) / scale } else { 0.0 }
}

/// For each value, how many more are below it than above it.
fn centred_ranks(values: impl Iterator<Item = i128> + Clone) -> Vec<f64> {
    let mut sorted: Vec<i128> = values.clone().collect();
    sorted.sort_unstable();
    let below = |value| sorted.partition_point(|&other| other < value);
    values.map(|value| below(value) as f64 - (sorted.len() - below(value + 1)) as f64).collect()
}
