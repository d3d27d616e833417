//! The wait policy: spin briefly, then yield, then let the caller sleep; and stop polling when it stops paying.
//!
//! Waking a sleeper on another core takes tens of microseconds, so polling is worth a little. All arithmetic is
//! on integers, since the host may trap floating-point faults.

use std::time::{Duration, Instant};
use std::{hint, thread};

const SPIN: Duration = Duration::from_micros(1);
const YIELDING: Duration = Duration::from_micros(100);
const MIN_YIELDS: u32 = 16;
/// Takes the place of yielding while that is banned.
const LONG_SPIN: Duration = Duration::from_micros(40);
/// A yield this long means that other programs want the core, and each yield would cost a time slice.
const SLOW_YIELD: Duration = Duration::from_millis(1);
const SHORTEST_BAN: Duration = Duration::from_millis(2);
const LONGEST_BAN: Duration = Duration::from_secs(1);

/// Skips a phase for more waits after each miss.
#[derive(Default)]
struct Backoff {
    penalty: u8,
    skips: u8,
}

impl Backoff {
    fn attempt(&mut self, phase: impl FnOnce() -> bool) -> bool {
        if self.skips > 0 {
            self.skips -= 1;
            return false;
        }
        let hit = phase();
        if hit {
            self.penalty = self.penalty.saturating_sub(1);
        } else {
            self.penalty = self.penalty.saturating_mul(4).saturating_add(3);
            self.skips = self.penalty;
        }
        hit
    }
}

#[derive(Default)]
pub(crate) struct Patience {
    spin: Backoff,
    yielding: Backoff,
    long_spin: Backoff,
    /// When the latest ban on yielding ends, and its length.
    ban: Option<(Instant, Duration)>,
}

impl Patience {
    /// Polls `ready` for as long as that is likely to pay, from `start`, which is now. False means: sleep.
    pub fn poll(
        &mut self,
        start: Instant,
        deadline: Option<Instant>,
        mut ready: impl FnMut() -> bool,
    ) -> bool {
        if self.spin.attempt(|| spin(start + SPIN, &mut ready)) {
            return true;
        }
        let within = |span| deadline.map_or(start + span, |deadline| deadline.min(start + span));
        if self.ban.is_some_and(|(end, _)| start < end) {
            return self.long_spin.attempt(|| spin(within(LONG_SPIN), &mut ready));
        }
        self.yielding.attempt(|| {
            let mut before = start;
            for yields in 1.. {
                thread::yield_now();
                let (hit, now) = (ready(), Instant::now());
                if now - before > SLOW_YIELD {
                    self.ban = Some(next_ban(self.ban, before, now));
                    return hit;
                }
                let spent = yields >= MIN_YIELDS && now - start >= YIELDING;
                if hit || spent || deadline.is_some_and(|deadline| now >= deadline) {
                    return hit;
                }
                before = now;
            }
            false
        })
    }
}

fn spin(until: Instant, ready: &mut impl FnMut() -> bool) -> bool {
    loop {
        if ready() {
            return true;
        }
        if Instant::now() >= until {
            return false;
        }
        hint::spin_loop();
    }
}

/// The ban for a yield that lasted from `began` to `now`. It lengthens if the last one has only just ended.
fn next_ban(last: Option<(Instant, Duration)>, began: Instant, now: Instant) -> (Instant, Duration) {
    let length = match last {
        Some((end, length)) if began < end + length => (length * 8).min(LONGEST_BAN),
        _ => SHORTEST_BAN,
    };
    (now + length, length)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_phase_that_misses_is_tried_less_and_less() {
        let mut backoff = Backoff::default();
        let mut tried = Vec::new();
        for wait in 0..600 {
            backoff.attempt(|| {
                tried.push(wait);
                false
            });
        }
        assert_eq!(tried, [0, 4, 20, 84, 340, 596]);
    }

    #[test]
    fn bans_lengthen_only_on_quick_repeats() {
        let now = Instant::now();
        let first = next_ban(None, now, now);
        assert_eq!(next_ban(Some(first), first.0, first.0).1, 8 * SHORTEST_BAN);
        assert_eq!(next_ban(Some(first), now + LONGEST_BAN, now + LONGEST_BAN).1, SHORTEST_BAN);
        assert_eq!(next_ban(Some((now, LONGEST_BAN)), now, now).1, LONGEST_BAN);
    }
}
