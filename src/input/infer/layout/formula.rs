//! How the number of lines, tokens or letters follows from numbers read before them.

/// `V` names a number: a place in an outline, or a field of a grammar.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Formula<V> {
    Fixed(i128),
    Linear {
        of: V,
        times: i128,
        plus: i128,
    },
    Product(V, V),
    /// n(n-1)/2.
    Pairs(V),
    /// Two to the power of the number, plus a constant.
    Power(V, i128),
    /// The row's index plus a constant: a triangle that widens.
    Row(i128),
    /// The number less the row's index, plus a constant: a triangle that narrows.
    Rest(V, i128),
}

impl<V: Copy> Formula<V> {
    pub fn just(of: V) -> Self {
        Self::Linear { of, times: 1, plus: 0 }
    }

    /// Every formula over `numbers` that does not depend on the row, the likeliest first.
    pub fn over(numbers: &[V]) -> Vec<Self> {
        const LINEAR: [(i128, i128); 8] = [(1, 0), (1, -1), (1, 1), (2, 0), (1, -2), (3, 0), (2, -1), (2, 1)];
        let mut all = Vec::new();
        for (times, plus) in LINEAR {
            all.extend(numbers.iter().map(|&of| Self::Linear { of, times, plus }));
        }
        for (index, &of) in numbers.iter().enumerate() {
            all.extend(numbers[index..].iter().take(2).map(|&other| Self::Product(of, other)));
            all.extend([Self::Pairs(of), Self::Power(of, 0), Self::Power(of, -1)]);
        }
        all
    }

    pub fn triangles(numbers: &[V]) -> impl Iterator<Item = Self> {
        let narrowing = numbers.iter().flat_map(|&of| [Self::Rest(of, 0), Self::Rest(of, -1)]);
        [Self::Row(1), Self::Row(0)].into_iter().chain(narrowing)
    }

    /// How far-fetched it is, where a further line of the grammar costs 10.
    pub fn price(self) -> u32 {
        match self {
            Self::Linear { times: 1, plus: 0, .. } => 0,
            Self::Linear { times: 1, plus: -1, .. } => 2,
            // More than a line, because what looks like n + 1 lines is mostly n lines and another.
            _ => 12,
        }
    }

    pub fn evaluate(self, number: impl Fn(V) -> Option<i128>, row: usize) -> Option<usize> {
        let count = match self {
            Self::Fixed(count) => count,
            Self::Linear { of, times, plus } => number(of)? * times + plus,
            Self::Product(a, b) => number(a)?.checked_mul(number(b)?)?,
            Self::Pairs(of) => number(of).and_then(|n| n.checked_mul(n - 1))? / 2,
            Self::Power(of, plus) => 2i128.checked_pow(number(of)?.try_into().ok()?)? + plus,
            Self::Row(plus) => row as i128 + plus,
            Self::Rest(of, plus) => number(of)? - row as i128 + plus,
        };
        count.try_into().ok()
    }

    pub fn numbers(self) -> Vec<V> {
        match self {
            Self::Fixed(_) | Self::Row(_) => Vec::new(),
            Self::Linear { of, .. } | Self::Pairs(of) | Self::Power(of, _) | Self::Rest(of, _) => vec![of],
            Self::Product(a, b) => vec![a, b],
        }
    }

    pub fn rename<W>(self, name: impl Fn(V) -> Option<W>) -> Option<Formula<W>> {
        Some(match self {
            Self::Fixed(count) => Formula::Fixed(count),
            Self::Linear { of, times, plus } => Formula::Linear { of: name(of)?, times, plus },
            Self::Product(a, b) => Formula::Product(name(a)?, name(b)?),
            Self::Pairs(of) => Formula::Pairs(name(of)?),
            Self::Power(of, plus) => Formula::Power(name(of)?, plus),
            Self::Row(plus) => Formula::Row(plus),
            Self::Rest(of, plus) => Formula::Rest(name(of)?, plus),
        })
    }
}
