//! American checkers: rules, search and PDN.
