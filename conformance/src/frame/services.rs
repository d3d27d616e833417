//! One method for each service, and the ways to invoke them.

use super::*;

macro_rules! define_services {
    ($($(#[$doc:meta])* $group:ident $variant:ident $method:ident
        { $($field:ident: $type:ty),* $(,)? } -> $returned:ty;)*) => {
        /// The services. On a [`Federate`] they must succeed; see also [`Federate::fails`],
        /// [`Federate::attempt`] and [`request`].
        pub trait Services<'a: 'static> {
            type Output<T>;

            #[track_caller]
            fn invoke<T: TryFrom<Reply>>(&self, request: Request) -> Self::Output<T>;

            /// Connect (4.2), in the `HLA_IMMEDIATE` or the `HLA_EVOKED` callback model.
            #[track_caller]
            fn connect(&self, settings: &str, immediate: bool) -> Self::Output<()> {
                self.invoke(Request::Connect { settings: settings.into(), immediate })
            }

            /// Disconnect (4.3).
            #[track_caller]
            fn disconnect(&self) -> Self::Output<()> {
                self.invoke(Request::Disconnect {})
            }

            /// Evoke Callback (10.41). Waiting for a callback evokes by itself.
            #[track_caller]
            fn evoke_callback(&self, seconds: f64) -> Self::Output<bool> {
                self.invoke(Request::EvokeCallback { seconds })
            }

            /// Evoke Multiple Callbacks (10.42).
            #[track_caller]
            fn evoke_multiple_callbacks(&self, minimum: f64, maximum: f64) -> Self::Output<bool> {
                self.invoke(Request::EvokeMultipleCallbacks { minimum, maximum })
            }

            /// Enable Callbacks (10.43).
            #[track_caller]
            fn enable_callbacks(&self) -> Self::Output<()> {
                self.invoke(Request::EnableCallbacks {})
            }

            /// Disable Callbacks (10.44).
            #[track_caller]
            fn disable_callbacks(&self) -> Self::Output<()> {
                self.invoke(Request::DisableCallbacks {})
            }

            $(
                $(#[$doc])*
                #[track_caller]
                fn $method(&self, $($field: impl Argument<$type>),*) -> Self::Output<$returned> {
                    self.invoke(Request::Call(Call::$variant { $($field: $field.convert()),* }))
                }
            )*
        }
    };
}
partita::for_each_call!(define_services);

impl Services<'static> for Federate {
    type Output<T> = T;

    fn invoke<T: TryFrom<Reply>>(&self, request: Request) -> T {
        let service = request.service().unwrap_or("a request");
        match self.attempt().invoke(request) {
            Ok(value) => value,
            Err(Exception { name, message }) => panic!("{}: {service} raised {name}: {message}", self.name()),
        }
    }
}

impl Federate {
    /// The next service must raise this exception, which is returned for a look at its message.
    pub fn fails(&self, kind: ErrorKind) -> Fails<'_> {
        Fails(self, kind)
    }

    /// The next service may succeed or fail.
    pub fn attempt(&self) -> Attempt<'_> {
        Attempt(self)
    }

    /// Asserts that a request ended in this exception.
    #[track_caller]
    pub fn raised(&self, outcome: Outcome, kind: ErrorKind) -> Exception {
        self.check_raised("the call", outcome, kind)
    }

    #[track_caller]
    fn check_raised(&self, service: &str, outcome: Outcome, kind: ErrorKind) -> Exception {
        let expected = kind.name(self.edition());
        match outcome {
            Outcome::Raised(exception) if exception.name == expected => exception,
            other => panic!("{}: {service} should raise {expected}, but gave {other:?}", self.name()),
        }
    }
}

pub struct Fails<'f>(&'f Federate, ErrorKind);

impl Services<'static> for Fails<'_> {
    type Output<T> = Exception;

    fn invoke<T: TryFrom<Reply>>(&self, request: Request) -> Exception {
        let service = request.service().unwrap_or("a request");
        self.0.check_raised(service, self.0.perform(request), self.1)
    }
}

pub struct Attempt<'f>(&'f Federate);

impl Services<'static> for Attempt<'_> {
    type Output<T> = Result<T, Exception>;

    fn invoke<T: TryFrom<Reply>>(&self, request: Request) -> Result<T, Exception> {
        match self.0.perform(request) {
            Outcome::Raised(exception) => Err(exception),
            Outcome::Returned(reply) if let Ok(value) = T::try_from(reply.clone()) => Ok(value),
            other => panic!("{}: the driver gave {other:?}, which is of the wrong type", self.0.name()),
        }
    }
}

/// Makes a [`Request`] of the next service, to be performed later.
pub fn request() -> Requests {
    Requests
}

pub struct Requests;

impl Services<'static> for Requests {
    type Output<T> = Request;

    fn invoke<T: TryFrom<Reply>>(&self, request: Request) -> Request {
        request
    }
}
