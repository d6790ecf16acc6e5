import signal

from pcatheory.cli import main
from pcatheory.cli.exits import raise_ctrl_c

if __name__ == "__main__":
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:  # a background job ignores Ctrl-C
        signal.signal(signal.SIGINT, raise_ctrl_c)
    main(prog_name="pcatheory")
