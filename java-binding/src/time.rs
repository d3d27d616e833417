//! Time types that are written in Java.

use std::cmp::Ordering;
use std::sync::Arc;

use parking_lot::Mutex;
use partita::{CustomTime, Result, TimeLibrary, add_time_library};

use crate::jvm::Attached;
use crate::operator::Operator;

/// In the order of `TimeArithmetic.Operation`.
enum Operation {
    Initial,
    Final,
    Epsilon,
    IsTime,
    IsInterval,
    Compare,
    Add,
    Subtract,
    Difference,
    Describe,
}

/// Makes the attached `partita.jni.TimeArithmetic` known by `name`, unless a Java type already is.
pub fn add(name: String, attached: Attached) -> Result<()> {
    static NAMES: Mutex<Vec<String>> = Mutex::new(Vec::new());

    let mut names = NAMES.lock();
    if !names.contains(&name) {
        let time = JavaTime { name: name.clone(), operator: Operator::new(attached)? };
        add_time_library(Arc::new(OneType(Arc::new(time))));
        names.push(name);
    }
    Ok(())
}

struct OneType(Arc<JavaTime>);

impl TimeLibrary for OneType {
    fn find(&self, name: &str) -> Option<Arc<dyn CustomTime>> {
        (self.0.name == name).then(|| self.0.clone() as _)
    }
}

struct JavaTime {
    name: String,
    operator: Operator,
}

impl JavaTime {
    fn operate(&self, operation: Operation, first: &[u8], second: &[u8]) -> Option<Vec<u8>> {
        self.operator.operate(operation as i32, [first, second])
    }

    fn constant(&self, operation: Operation) -> Vec<u8> {
        self.operate(operation, &[], &[]).unwrap_or_default()
    }
}

impl CustomTime for JavaTime {
    fn name(&self) -> &str {
        &self.name
    }

    fn initial(&self) -> Vec<u8> {
        self.constant(Operation::Initial)
    }

    fn final_time(&self) -> Vec<u8> {
        self.constant(Operation::Final)
    }

    fn epsilon(&self) -> Vec<u8> {
        self.constant(Operation::Epsilon)
    }

    fn is_time(&self, time: &[u8]) -> bool {
        self.operate(Operation::IsTime, time, &[]).is_some()
    }

    fn is_interval(&self, interval: &[u8]) -> bool {
        self.operate(Operation::IsInterval, interval, &[]).is_some()
    }

    fn compare(&self, time: &[u8], other: &[u8]) -> Ordering {
        match self.operate(Operation::Compare, time, other).as_deref() {
            Some(&[sign]) => sign.cast_signed().cmp(&0),
            _ => time.cmp(other),
        }
    }

    fn add(&self, time: &[u8], interval: &[u8]) -> Option<Vec<u8>> {
        self.operate(Operation::Add, time, interval)
    }

    fn subtract(&self, time: &[u8], interval: &[u8]) -> Option<Vec<u8>> {
        self.operate(Operation::Subtract, time, interval)
    }

    fn difference(&self, later: &[u8], earlier: &[u8]) -> Vec<u8> {
        self.operate(Operation::Difference, later, earlier).unwrap_or_default()
    }

    fn describe(&self, time: &[u8]) -> String {
        String::from_utf8_lossy(&self.operate(Operation::Describe, time, &[]).unwrap_or_default())
            .into_owned()
    }
}
