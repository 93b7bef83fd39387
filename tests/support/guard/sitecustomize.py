"""Python runs this at its start, in the tests and in every Python that they start: this folder is on their
PYTHONPATH. It refuses other hosts, and notes the attempt, so that the test fails."""

import os
import sys

ATTEMPTS = "REFUSED_ADDRESSES"  # the variable that names the file of attempts
# A developer's own Ollama, LM Studio, llama.cpp or vLLM is a real service too.
MODEL_SERVER_PORTS = (11434, 1234, 8080, 8000)


def is_this_machine(host):
    from ipaddress import ip_address

    name = os.fsdecode(host or "localhost")
    try:
        address = ip_address(name)
    except ValueError:
        return name.removesuffix(".") == "localhost"
    address = getattr(address, "ipv4_mapped", None) or address
    return address.is_loopback or address.is_unspecified


def refuse_real_services(event, arguments):
    if event in ("socket.getaddrinfo", "socket.gethostbyname"):
        host = arguments[0]
        port = None
    elif event in ("socket.connect", "socket.sendto") and isinstance(arguments[1], tuple):
        host, port = arguments[1][:2]
    else:
        return
    if isinstance(host, int) or (is_this_machine(host) and port not in MODEL_SERVER_PORTS):
        return
    with open(os.environ.get(ATTEMPTS, os.devnull), "a") as attempts:  # noqa: PTH123
        print(os.fsdecode(host), port or "", file=attempts)
    raise ConnectionRefusedError(f"A test may not reach {host!r}.")


if __name__ == "sitecustomize":
    sys.addaudithook(refuse_real_services)
