use std::io::{read_to_string, stdin};

fn select(mut values: Vec<usize>, mut k: usize) -> usize {
    loop {
        // Slow: in sorted input the first value is the smallest or largest, so a round removes only it.
        let pivot = values[0];
        let below = values.iter().filter(|&&x| x < pivot).count();
        let up_to = values.iter().filter(|&&x| x <= pivot).count();
        if k <= below {
            values.retain(|&x| x < pivot);
        } else if k > up_to {
            values.retain(|&x| x > pivot);
            k -= up_to;
        } else {
            return pivot;
        }
    }
}

fn main() {
    let text = read_to_string(stdin()).unwrap();
    let mut numbers = text.split_whitespace().skip(1).map(|x| x.parse().unwrap());
    let k = numbers.next().unwrap();
    println!("{}", select(numbers.collect(), k));
}
