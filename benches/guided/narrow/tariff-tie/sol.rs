fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|t| t.parse::<i64>().unwrap());
    let by_day = 365 * numbers.next().unwrap();
    let by_month = 12 * numbers.next().unwrap() + numbers.next().unwrap();
    let mut best = 0;
    if by_day < by_month {
        best = by_day;
    }
    // Fault: neither branch takes a tie.
    if by_month < by_day {
        best = by_month;
    }
    println!("{best}");
}
