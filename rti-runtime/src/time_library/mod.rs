//! Users' own time types. They belong to the process: its federates and its servers all know the same ones.

mod table;

use std::cmp::Ordering;
use std::ffi::{CString, c_void};
use std::sync::Arc;

use parking_lot::{Mutex, RwLock};
pub use table::TimeFunctions;
use table::{TimeConstant, TimeOperation, TimePredicate};

use crate::{CustomTime, TimeLibrary};

static LIBRARIES: RwLock<Vec<Arc<dyn TimeLibrary>>> = RwLock::new(Vec::new());

/// Makes a library's time types known to this process's federates and servers, `inproc` included, for good. If
/// two libraries know a name, the one that was added first serves.
pub fn add_time_library(library: Arc<dyn TimeLibrary>) {
    LIBRARIES.write().push(library);
}

/// All the libraries that have been added.
pub(crate) struct Added;

impl TimeLibrary for Added {
    fn find(&self, name: &str) -> Option<Arc<dyn CustomTime>> {
        let libraries = LIBRARIES.read().clone();
        libraries.iter().find_map(|library| library.find(name))
    }
}

impl TimeFunctions {
    /// `None` if an entry is null.
    ///
    /// # Safety
    ///
    /// With this context, the functions must do as the table says, for as long as the process runs.
    pub unsafe fn into_library(self, context: *mut c_void) -> Option<Arc<dyn TimeLibrary>> {
        self.open.and(self.close).and(self.initial_time).and(self.final_time).and(self.epsilon)?;
        self.is_time.and(self.is_interval).and(self.compare).and(self.describe)?;
        self.add.and(self.subtract).and(self.difference)?;
        Some(Arc::new(ForeignLibrary { functions: self, context: Foreign(context) }))
    }
}

/// A pointer that only the library's own functions follow.
struct Foreign(*mut c_void);

// SAFETY: the table says that its functions run on any thread.
unsafe impl Send for Foreign {}
// SAFETY: as above.
unsafe impl Sync for Foreign {}

struct ForeignLibrary {
    functions: TimeFunctions,
    context: Foreign,
}

impl TimeLibrary for ForeignLibrary {
    fn find(&self, name: &str) -> Option<Arc<dyn CustomTime>> {
        let (functions, text) = (self.functions, CString::new(name).ok()?);
        // SAFETY: the contract of `into_library`.
        let state = unsafe { functions.open?(self.context.0, text.as_ptr()) };
        if state.is_null() {
            return None;
        }
        let time = ForeignTime { name: name.to_owned(), functions, state: Mutex::new(Foreign(state)) };
        let constants = [functions.initial_time, functions.final_time, functions.epsilon];
        constants.iter().all(|&entry| time.constant(entry).is_some()).then(|| Arc::new(time) as _)
    }
}

struct ForeignTime {
    name: String,
    functions: TimeFunctions,
    state: Mutex<Foreign>,
}

impl ForeignTime {
    /// `write` gets the type's state, a buffer and its capacity.
    fn yielded(&self, write: impl Fn(*mut c_void, *mut c_void, usize) -> usize) -> Option<Vec<u8>> {
        let state = self.state.lock();
        let mut out = vec![0_u8; 32];
        let mut size = write(state.0, out.as_mut_ptr().cast(), out.len());
        if size > out.len() {
            out.resize(size, 0);
            size = write(state.0, out.as_mut_ptr().cast(), out.len());
        }
        out.truncate(size);
        (size > 0).then_some(out)
    }

    fn constant(&self, entry: TimeConstant) -> Option<Vec<u8>> {
        let entry = entry?;
        // SAFETY: the contract of `into_library`.
        self.yielded(|state, out, capacity| unsafe { entry(state, out, capacity) })
    }

    fn holds(&self, entry: TimePredicate, bytes: &[u8]) -> bool {
        // SAFETY: the contract of `into_library`.
        entry.is_some_and(|entry| unsafe { entry(self.state.lock().0, bytes.as_ptr().cast(), bytes.len()) })
    }

    fn operate(&self, entry: TimeOperation, a: &[u8], b: &[u8]) -> Option<Vec<u8>> {
        let entry = entry?;
        // SAFETY: the contract of `into_library`.
        self.yielded(|state, out, capacity| unsafe {
            entry(state, a.as_ptr().cast(), a.len(), b.as_ptr().cast(), b.len(), out, capacity)
        })
    }
}

impl CustomTime for ForeignTime {
    fn name(&self) -> &str {
        &self.name
    }

    fn initial(&self) -> Vec<u8> {
        self.constant(self.functions.initial_time).unwrap_or_default()
    }

    fn final_time(&self) -> Vec<u8> {
        self.constant(self.functions.final_time).unwrap_or_default()
    }

    fn epsilon(&self) -> Vec<u8> {
        self.constant(self.functions.epsilon).unwrap_or_default()
    }

    fn is_time(&self, time: &[u8]) -> bool {
        self.holds(self.functions.is_time, time)
    }

    fn is_interval(&self, interval: &[u8]) -> bool {
        self.holds(self.functions.is_interval, interval)
    }

    fn compare(&self, a: &[u8], b: &[u8]) -> Ordering {
        // SAFETY: the contract of `into_library`.
        let sign = self.functions.compare.map(|compare| unsafe {
            compare(self.state.lock().0, a.as_ptr().cast(), a.len(), b.as_ptr().cast(), b.len())
        });
        sign.unwrap_or_default().cmp(&0)
    }

    fn add(&self, time: &[u8], interval: &[u8]) -> Option<Vec<u8>> {
        self.operate(self.functions.add, time, interval)
    }

    fn subtract(&self, time: &[u8], interval: &[u8]) -> Option<Vec<u8>> {
        self.operate(self.functions.subtract, time, interval)
    }

    fn difference(&self, later: &[u8], earlier: &[u8]) -> Vec<u8> {
        self.operate(self.functions.difference, later, earlier).unwrap_or_default()
    }

    fn describe(&self, time: &[u8]) -> String {
        let text = self.functions.describe.and_then(|describe| {
            // SAFETY: the contract of `into_library`.
            self.yielded(|state, out, capacity| unsafe {
                describe(state, time.as_ptr().cast(), time.len(), out, capacity)
            })
        });
        String::from_utf8_lossy(&text.unwrap_or_default()).into_owned()
    }
}

impl Drop for ForeignTime {
    fn drop(&mut self) {
        if let Some(close) = self.functions.close {
            // SAFETY: the state came from `open`, and is not used again.
            unsafe { close(self.state.get_mut().0) }
        }
    }
}
