// What only HLA 1.3 has.
// #editions 1998

package partita.tests.rti;

import static partita.tests.Check.*;

import hla.rti.*;
import hla.rti.jlc.*;
import java.util.*;

public final class EditionTests extends Federation {
  private final RtiFactory factory;

  public EditionTests() throws RTIinternalError {
    factory = RtiFactoryFactory.getRtiFactory();
  }

  public void aRegionFiltersOnceItsChangeIsNotified() throws Exception {
    Member sender = join(null);
    Member receiver = join(null);
    int signal = sender.rti.getInteractionClassHandle("Signal");
    int chart = sender.rti.getInteractionRoutingSpaceHandle(signal);
    int east = sender.rti.getDimensionHandle("East", chart);
    Region heard = receiver.rti.createRegion(chart, 1);
    equal(factory.getMaxExtent(), heard.getRangeUpperBound(0, east));
    heard.setRangeUpperBound(0, east, 10);
    receiver.rti.notifyOfRegionModification(heard);
    receiver.rti.subscribeInteractionClassWithRegion(signal, heard);
    sender.rti.publishInteractionClass(signal);

    Region sent = sender.rti.createRegion(chart, 2);
    sent.setRangeLowerBound(0, east, 50);
    sent.setRangeLowerBound(1, east, 20);
    sender.rti.notifyOfRegionModification(sent);
    sent.setRangeLowerBound(1, east, 5);
    sender.rti.sendInteractionWithRegion(signal, sender.parameters("far"), Member.TAG, sent);
    sender.rti.notifyOfRegionModification(sent);
    sender.rti.sendInteractionWithRegion(signal, sender.parameters("near"), Member.TAG, sent);
    equal("near with the tag 7 at null", receiver.next());
    equal(chart, receiver.sentRegion.getSpaceHandle());
    equal(5L, receiver.sentRegion.getRangeLowerBound(1, east));

    equal(sent, sender.rti.getRegion(sender.rti.getRegionToken(sent)));
    raises(ArrayIndexOutOfBounds.class, () -> sent.getRangeLowerBound(2, east));
    raises(ArrayIndexOutOfBounds.class, () -> sent.getRangeLowerBound(0, -1));
    raises(RegionNotKnown.class, () -> receiver.rti.deleteRegion(sent));
    raises(RegionNotKnown.class, () -> receiver.rti.deleteRegion(null));
    raises(InteractionClassNotPublished.class,
        () -> receiver.rti.sendInteractionWithRegion(signal, null, null, sent));
    raises(RegionNotKnown.class, () -> sender.rti.sendInteractionWithRegion(signal, null, null, heard));
    raises(RegionInUse.class, () -> receiver.rti.deleteRegion(heard));
    int vessel = receiver.rti.getObjectClassHandle("Vessel");
    raises(FederateNotSubscribed.class, () -> receiver.rti.unsubscribeObjectClassWithRegion(vessel, heard));
    raises(InvalidExtents.class, () -> sender.rti.createRegion(chart, -1));
    sent.setRangeLowerBound(0, east, -1);
    raises(InvalidExtents.class, () -> sender.rti.notifyOfRegionModification(sent));
  }

  public void numbersThatAreNoHandlesAreRefused() throws Exception {
    Member member = join(null);
    raises(InvalidResignAction.class, () -> member.rti.resignFederationExecution(0));
    raises(InvalidOrderingHandle.class, () -> member.rti.changeInteractionOrderType(member.hail, 3));
    raises(InvalidTransportationHandle.class, () -> member.rti.getTransportationName(-1));
    raises(ObjectNotKnown.class, () -> member.rti.deleteObjectInstance(-1, null));
    raises(InvalidRetractionHandle.class, () -> member.rti.retract(null));
    raises(SynchronizationLabelNotAnnounced.class, () -> member.rti.synchronizationPointAchieved("none"));
    that(member.rti.queryLBTS().isFinal(), "nobody regulates");
  }

  public void aSetIsWalkedWithOrWithoutFirst() throws Exception {
    AttributeHandleSet set = factory.createAttributeHandleSet();
    for (int handle : new int[] {5, 2, 9, 2}) {
      set.add(handle);
    }
    Object copy = set.clone();
    set.remove(9);
    equal("[2, 5, 9]", copy.toString());
    List<Integer> walked = new ArrayList<>();
    HandleIterator handles = set.handles();
    while (handles.isValid()) {
      walked.add(handles.next());
    }
    for (int handle = handles.first(); handles.isValid(); handle = handles.next()) {
      walked.add(handle);
    }
    equal(Arrays.asList(2, 5, 2, 5), walked);
    equal(-1, handles.next());
  }

  public void suppliedValuesKeepTheirOrder() throws Exception {
    SuppliedAttributes values = factory.createSuppliedAttributes();
    for (int handle : new int[] {6, 5, 4, 3, 2, 5}) {
      values.add(handle, new byte[values.size()]);
    }
    values.remove(6);
    equal(
        Arrays.asList(4, 5, 5), Arrays.asList(values.size(), values.getHandle(0), values.getValueLength(0)));
    that(values.getValue(0) != values.getValueReference(0), "a value is copied");
    raises(ArrayIndexOutOfBounds.class, () -> values.getHandle(4));
    raises(ArrayIndexOutOfBounds.class, () -> values.remove(6));
  }

  public void theHelpersAreBigEndian() {
    equal(bytes("3ff80000 00000000"), EncodingHelpers.encodeDouble(1.5));
    equal((short) -2, EncodingHelpers.decodeShort(bytes("00 fffe"), 1));
    equal(bytes("00000001"), EncodingHelpers.encodeBoolean(true));
    equal(bytes("c3a9 00"), EncodingHelpers.encodeString("é"));
    equal("hi", EncodingHelpers.decodeString(bytes("6869 00")));
    equal("hi", EncodingHelpers.decodeString(bytes("6869")));
  }
}
