//! Each module is a fuzz target: `run` takes any bytes and panics only on a fault, and `seeds` gives sound inputs.

pub mod decoders;
pub mod fedpro;
pub mod frames;
pub mod link;
pub mod models;
pub mod rings;
pub mod saves;
mod scene;
pub mod settings;

use std::fs;
use std::path::Path;

/// The program of a target. Built without cargo-fuzz, it runs the files that it is given.
#[macro_export]
macro_rules! target {
    ($name:ident) => {
        #[cfg(fuzzing)]
        libfuzzer_sys::fuzz_target!(
            init: $crate::sow(stringify!($name), $crate::$name::seeds()),
            |input: &[u8]| $crate::$name::run(input)
        );

        #[cfg(not(fuzzing))]
        fn main() {
            std::env::args_os().skip(1).for_each(|path| $crate::$name::run(&std::fs::read(path).unwrap()));
        }
    };
}

/// Puts the seeds where cargo-fuzz looks for the target's corpus.
pub fn sow(target: &str, seeds: Vec<Vec<u8>>) {
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(target);
    fs::create_dir_all(&corpus).unwrap();
    for (index, seed) in seeds.iter().enumerate() {
        fs::write(corpus.join(format!("seed-{index}")), seed).unwrap();
    }
}

#[cfg(test)]
mod tests {
    /// Runs the seeds, and then copies of them with one byte changed.
    fn try_out(run: fn(&[u8]), seeds: &[Vec<u8>], mutations: usize) {
        seeds.iter().for_each(|seed| run(seed));
        let mut rng = fastrand::Rng::with_seed(1516);
        for mut input in seeds.iter().filter(|seed| !seed.is_empty()).cycle().take(mutations).cloned() {
            let place = rng.usize(..input.len());
            input[place] = rng.u8(..);
            run(&input);
        }
    }

    macro_rules! tests {
        ($($name:ident: $mutations:literal),*) => {$(
            #[test]
            fn $name() {
                try_out(crate::$name::run, &crate::$name::seeds(), $mutations);
            }
        )*};
    }
    tests!(decoders: 500, fedpro: 2000, frames: 40, link: 500, models: 60, rings: 200, saves: 20, settings: 2000);
}
