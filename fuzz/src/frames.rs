//! Native frames in both directions and on a lane, between calls with any arguments. An input is a row of records:
//!
//! ```text
//! | what, u8 | length, u8 | that many bytes |
//! ```

use partita::Call;

use crate::scene::{HONEST, Scene, UNRULY};

/// Below these, a record is a call in postcard by the federate of that number.
const UP: usize = 2;
const DOWN: usize = 3;
const LANE: usize = 4;
const WAIT: usize = 5;

pub fn run(mut input: &[u8]) {
    let mut scene = Scene::new();
    while let Some((&[what, length], rest)) = input.split_first_chunk() {
        let bytes;
        (bytes, input) = rest.split_at(rest.len().min(length.into()));
        match usize::from(what) % (WAIT + 1) {
            who @ (HONEST | UNRULY) => {
                if let Ok(call) = postcard::from_bytes::<Call>(bytes) {
                    scene.call(who, &call);
                }
            }
            UP => scene.forge_up(bytes),
            LANE => scene.forge_on_lane(bytes),
            DOWN => scene.forge_down(bytes),
            _ => scene.let_time_pass(),
        }
    }
    scene.check();
}

fn record(what: usize, bytes: &[u8]) -> Vec<u8> {
    u8::try_from(bytes.len()).map(|length| [&[what as u8, length], bytes].concat()).unwrap_or_default()
}

pub fn seeds() -> Vec<Vec<u8>> {
    let mut seeds = Vec::new();
    for seed in 0..12 {
        let mut scene = Scene::new();
        scene.recording = Some(Vec::new());
        let calls = scene.improvise(seed, 150);
        seeds.push(
            calls.iter().flat_map(|(who, call)| record(*who, &postcard::to_stdvec(call).unwrap())).collect(),
        );
        let frames = scene.recording.unwrap_or_default();
        for (what, goes_up) in [(UP, true), (LANE, true), (DOWN, false)] {
            let frames = frames.iter().filter(|(went_up, _)| *went_up == goes_up);
            seeds.push(frames.flat_map(|(_, frame)| record(what, frame)).collect());
        }
    }
    seeds
}
