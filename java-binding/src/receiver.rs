//! Hands callbacks to `partita.jni.Receiver`, with one call into Java for each batch.
//!
//! A batch is a word in which Java counts the callbacks that it has begun, and then for each callback the
//! offset of the next, its number and its fields. The first is the one that the runtime is delivering, and the
//! others are [previews](Ambassador::preview_callbacks).

use std::cell::Cell;
use std::time::Instant;

use partita::*;

use crate::jvm::Listener;
use crate::wire::Put;

const MOST_PREVIEWS: usize = 63;
/// A larger buffer is not kept for the next batch.
const KEPT_BYTES: usize = 32 << 20;

macro_rules! define_callbacks {
    ($($(#[$doc:meta])* $variant:ident { $($field:ident: $type:ty),* $(,)? };)*) => {
        enum Number { $($variant),* }

        /// In the order of their numbers.
        pub const NAMES: &[&str] = &[$(stringify!($variant)),*];

        impl Put for Callback<'_> {
            #[inline]
            fn put(&self, out: &mut Vec<u8>) {
                match self {
                    $(Callback::$variant { $($field),* } => {
                        (Number::$variant as u32).put(out);
                        $($field.put(out);)*
                    })*
                }
            }
        }
    };
}
for_each_callback!(define_callbacks);

/// How many callbacks the thread that runs them has been asked for.
#[derive(Clone, Copy)]
pub enum Allowance {
    One,
    Until(Instant),
    Unlimited,
    /// Nobody evoked: this is the callback thread.
    Unasked,
}

thread_local! {
    static ALLOWANCE: Cell<Allowance> = const { Cell::new(Allowance::Unasked) };
}

/// A callback may evoke on another ambassador, so allowances nest.
#[inline]
pub fn allowing<T>(allowance: Allowance, evoke: impl FnOnce() -> T) -> T {
    let outer = ALLOWANCE.replace(allowance);
    let result = evoke();
    ALLOWANCE.set(outer);
    result
}

pub struct Receiver {
    listener: Listener,
    batch: Vec<u8>,
    /// Grows while Java gets through whole batches, so that few previews are wasted when it does not.
    previews: usize,
}

impl Receiver {
    pub fn new(listener: Listener) -> Self {
        Self { listener, batch: Vec::new(), previews: 1 }
    }

    #[inline]
    fn append(&mut self, callback: &Callback) {
        let start = self.batch.len();
        (0u32, callback).put(&mut self.batch);
        let end = self.batch.len() as u32;
        self.batch[start..start + 4].copy_from_slice(&end.to_le_bytes());
    }
}

impl FederateAmbassador for Receiver {
    fn callback(&mut self, rti: &Ambassador, callback: &Callback<'_>) -> Result<()> {
        self.batch.clear();
        0u32.put(&mut self.batch);
        self.append(callback);
        let allowance = ALLOWANCE.get();
        let previews = match allowance {
            Allowance::One => 0,
            _ => rti.preview_callbacks(self.previews, |preview| self.append(preview)),
        };
        let limit = match allowance {
            Allowance::Until(end) if previews > 0 => Some(end.saturating_duration_since(Instant::now())),
            _ => None,
        };
        let is_evoked = !matches!(allowance, Allowance::Unasked);
        let result = self.listener.deliver(&mut self.batch, 1 + previews, limit, is_evoked);
        if previews > 0 {
            let begun = self.batch.first_chunk().map_or(0, |&word| u32::from_le_bytes(word));
            let taken = (begun as usize).saturating_sub(1);
            rti.skip_previews(taken);
            self.previews = (2 * taken + 1).min(MOST_PREVIEWS);
        }
        if self.batch.capacity() > KEPT_BYTES {
            self.batch = Vec::new();
        }
        result
    }
}
