//! Turning views into values that can be kept.

use std::borrow::Cow;

use super::*;

/// Copies whatever a value borrows.
pub trait IntoOwned {
    type Owned: 'static;

    fn into_owned(self) -> Self::Owned;
}

impl<T: ToOwned + ?Sized + 'static> IntoOwned for Cow<'_, T> {
    type Owned = Cow<'static, T>;

    fn into_owned(self) -> Cow<'static, T> {
        Cow::Owned(Cow::into_owned(self))
    }
}

impl<T: IntoOwned> IntoOwned for Option<T> {
    type Owned = Option<T::Owned>;

    fn into_owned(self) -> Self::Owned {
        self.map(T::into_owned)
    }
}

impl IntoOwned for Receipt<'_> {
    type Owned = Receipt<'static>;

    fn into_owned(self) -> Self::Owned {
        let Self { producer, transportation, sent_order, received_order, time, retraction, regions } = self;
        let regions = regions.into_owned();
        Receipt { producer, transportation, sent_order, received_order, time, retraction, regions }
    }
}

macro_rules! already_owned {
    ($($type:ty),* $(,)?) => {$(
        impl IntoOwned for $type {
            type Owned = Self;

            fn into_owned(self) -> Self {
                self
            }
        }
    )*};
}

already_owned! {
    bool, u64, String, Module, Time, Interval, RangeBounds, Vec<InteractionClassHandle>,
    AttributeHandle, DimensionHandle, FederateHandle, InteractionClassHandle, MessageRetractionHandle,
    ObjectClassHandle, ObjectInstanceHandle, ParameterHandle, RegionHandle, TransportationTypeHandle,
    OrderType, ResignAction, RestoreFailureReason, SaveFailureReason, ServiceGroup, Switch,
    SynchronizationPointFailureReason,
}
