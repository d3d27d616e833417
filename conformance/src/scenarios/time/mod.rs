//! Time management (clause 8).

/// Makes the table `SCENARIOS`, which has each scenario once for each standard time type.
macro_rules! in_both_time_types {
    ($($basis:ident!($function:ident $(, $clause:literal)?) $(.$tag:ident($value:expr))*,)*) => {
        pub const SCENARIOS: &[Scenario] = &[$(
            $basis!($function $(, $clause)?)$(.$tag($value))*,
            Scenario {
                name: concat!(stringify!($function), "_in_float_time"),
                play: |stage| {
                    stage.create([stage.fom()], Timeline::FLOAT);
                    $function(stage)
                },
                ..$basis!($function $(, $clause)?)$(.$tag($value))*
            },
        )*];
    };
}

pub mod advance;
pub mod delivery;
pub mod lookahead;
pub mod representation;
pub mod retraction;
pub mod roles;
