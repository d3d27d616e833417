//! The server, as clients see it on the wire. What the services do is the conformance suite's business.

mod bad_input;
mod resume;
mod sessions;
mod support;
mod transports;
