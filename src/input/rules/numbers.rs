//! The little number theory that rules need.

pub fn gcd(a: i128, b: i128) -> i128 {
    if b == 0 { a.abs() } else { gcd(b, a % b) }
}

/// Miller and Rabin's test, with bases that make it exact for 64 bits. Larger numbers count as composite.
pub fn is_prime(value: i128) -> bool {
    const BASES: [u128; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];
    let Ok(n @ 2..) = u64::try_from(value).map(u128::from) else { return false };
    if let Some(&base) = BASES.iter().find(|&&base| n % base == 0) {
        return n == base;
    }
    let twos = (n - 1).trailing_zeros();
    BASES.iter().all(|&base| {
        let start = power(base, (n - 1) >> twos, n);
        start == 1
            || std::iter::successors(Some(start), |x| Some(x * x % n)).take(twos as usize).any(|x| x == n - 1)
    })
}

fn power(mut base: u128, mut exponent: u128, modulus: u128) -> u128 {
    let mut result = 1;
    while exponent > 0 {
        if exponent % 2 == 1 {
            result = result * base % modulus;
        }
        base = base * base % modulus;
        exponent /= 2;
    }
    result
}
