//! Every way of showing a result. All printing is here or in `cli`.
