// The exceptions. The constructors that take only a cause are in some vendors' copies of the older APIs.
// #editions 1998 2000 2010 2025

package $Exceptions$;

/** The base of every exception that a service or a callback declares. */
public class RTIexception extends Exception {
  private static final long serialVersionUID = $Serial$;
  // #if 1998

  protected int _serial;

  public RTIexception(String message, int serial) {
    super(message);
    _serial = serial;
  }

  public int getSerial() {
    return _serial;
  }

  @Override
  public String toString() {
    return _serial == 0 ? super.toString() : super.toString() + " (serial " + _serial + ")";
  }
  // #end
  // #if 1998 2000

  public RTIexception() {}
  // #end

  public RTIexception(String message) {
    super(message);
  }

  public RTIexception(String message, Throwable cause) {
    super(message, cause);
  }

  // #if 2025
  public String name() {
    return getClass().getSimpleName();
  }
  // #else
  public RTIexception(Throwable cause) {
    super(cause);
  }
  // #end
}

// #each exceptions
public $Modifier$ class $Name$ extends RTIexception {
  private static final long serialVersionUID = $Serial$;
  // #if Bare

  public $Name$() {}
  // #end
  // #if 1998

  public $Name$(String message, int serial) {
    super(message, serial);
  }
  // #end

  public $Name$(String message) {
    super(message);
  }

  public $Name$(String message, Throwable cause) {
    super(message, cause);
  }
  // #if 1998 2000 2010

  public $Name$(Throwable cause) {
    super(cause);
  }
  // #end
}

// #end
