// What only IEEE 1516-2000 has.
// #editions 2000

package partita.tests.rti1516;

import static partita.tests.Check.*;

import hla.rti1516.*;
import hla.rti1516.jlc.*;
import partita.rti1516.DecoderException;
import partita.rti1516.Encoders;

public final class EditionTests extends Federation {
  public void aCopyOfAConstantStandsForIt() throws Exception {
    Member member = join(null);
    equal("TimeStamp", member.rti.getOrderName(new OrderType(OrderType.TIMESTAMP)));
    equal("HLAbestEffort",
        member.rti.getTransportationName(new TransportationType(TransportationType.HLA_BEST_EFFORT)));
    equal(TransportationType.HLA_RELIABLE, member.rti.getTransportationType("HLAreliable"));
    equal(OrderType.TIMESTAMP, OrderType.decode(bytes("00 02"), 1));
    equal("NO_ACTION", ResignAction.NO_ACTION.toString());
    raises(CouldNotDecode.class, () -> TransportationType.decode(bytes("03"), 0));
    raises(InvalidTransportationType.class, () -> member.rti.getTransportationName(null));
    raises(InvalidOrderType.class, () -> member.rti.getOrderName(null));
  }

  public void aRecordIsEncodedAsInLaterEditions() {
    EncoderFactory encoders = new Encoders();
    HLAvariableArray numbers = encoders.createHLAvariableArray(index -> encoders.createHLAfloat64BE());
    numbers.addElement(encoders.createHLAfloat64BE(1.5));
    HLAfixedRecord record = encoders.createHLAfixedRecord();
    record.add(encoders.createHLAoctet((byte) 7));
    record.add(numbers);
    equal(bytes("07000000 00000000 00000001 00000000 3ff80000 00000000"), record.toByteArray());
    record.decode(new ByteWrapper(bytes("09000000 00000000 00000000")));
    equal((byte) 9, ((HLAoctet) record.get(0)).getValue());
    equal(0, numbers.size());
    raises(DecoderException.class,
        () -> encoders.createHLAhandle().decode(new ByteWrapper(bytes("7fffffff 00"))));
  }
}
