//! The command and the library as users meet them, held to plain searches and published figures.
#![cfg(all(unix, feature = "cli"))]

mod batch;
mod c_header;
mod check;
mod contests;
mod damage;
mod datasets;
mod detours;
mod docs;
mod extract;
mod far;
mod forms;
mod games;
mod grids;
mod large;
mod layers;
mod library;
mod long_searches;
mod named_moves;
mod plain;
mod plain_rules;
mod random_rules;
mod routes;
mod routes_by_rule;
mod rules;
mod sample;
mod sandbox;
mod scrambles;
mod sheets;
mod shift;
mod slide;
mod solve;
mod sparse_goals;
mod symbols;
mod tables;
mod wrappings;
