// The exceptions. The constructors that take only a cause are in some vendors' copies of the 2010 API.

package hla.$edition$.exceptions;

/** The base of every exception that a service or a callback declares. */
public class RTIexception extends Exception {
  private static final long serialVersionUID = 1;

  public RTIexception(String message) {
    super(message);
  }

  public RTIexception(String message, Throwable cause) {
    super(message, cause);
  }

  // #if 2010
  public RTIexception(Throwable cause) {
    super(cause);
  }
  // #else
  public String name() {
    return getClass().getSimpleName();
  }
  // #end
}

// #each exceptions
public $Final$ class $Name$ extends RTIexception {
  private static final long serialVersionUID = 1;

  public $Name$(String message) {
    super(message);
  }

  public $Name$(String message, Throwable cause) {
    super(message, cause);
  }
  // #if 2010

  public $Name$(Throwable cause) {
    super(cause);
  }
  // #end
}

// #end
