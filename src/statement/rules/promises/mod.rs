//! Promises that are made in words. `sentence` asks each of the other readers what a sentence may mean.

mod distinct;
mod graphs;
mod letters;
mod meanings;
mod numbers;
mod places;
mod queries;
mod sentence;
mod story;
mod subjects;
