package partita.jni;

/** One of the standard's exceptions, before an edition has given it a class. */
public final class Failure extends Exception {
  private static final long serialVersionUID = 1;

  /** The name of the exception's class. */
  public final String name;

  public Failure(String name, String message) {
    this(name, message, null);
  }

  Failure(String name, String message, Throwable cause) {
    super(message, cause, false, false);
    this.name = name;
  }

  static Failure internal(String message, Throwable cause) {
    return new Failure("RTIinternalError", message, cause);
  }
}
