//! Tells a length that is free from one that is governed in a way that no formula captures.

/// Whether the second of each pair varies and yet follows from the first.
pub fn determines(mut pairs: Vec<(i128, i128)>) -> bool {
    const CONVINCING: usize = 6;
    let all = pairs.len();
    pairs.sort_unstable();
    pairs.dedup();
    let single_valued = pairs.windows(2).all(|two| two[0].0 != two[1].0);
    let changes = pairs.windows(2).filter(|two| two[0].1 != two[1].1).count();
    let rising = pairs.windows(2).all(|two| two[0].1 <= two[1].1);
    single_valued && changes > 0 && (all - pairs.len() >= CONVINCING * 2 || rising && changes >= CONVINCING)
}

/// Whether the second of each pair grows with the first by more than chance explains.
pub fn grow_together(pairs: &[(i128, i128)]) -> bool {
    let count = pairs.len() as f64;
    let mean_x = pairs.iter().map(|pair| pair.0 as f64).sum::<f64>() / count;
    let mean_y = pairs.iter().map(|pair| pair.1 as f64).sum::<f64>() / count;
    let (mut xx, mut xy, mut yy) = (0.0, 0.0, 0.0);
    for &(x, y) in pairs {
        let (x, y) = (x as f64 - mean_x, y as f64 - mean_y);
        (xx, xy, yy) = (xx + x * x, xy + x * y, yy + y * y);
    }
    // Three and a half standard errors of the correlation of unrelated figures.
    xy > (3.5 / count.sqrt()).clamp(0.3, 0.9) * (xx * yy).sqrt()
}
