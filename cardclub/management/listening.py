"""The flags that `up` and `web` share."""

from argparse import ArgumentParser

from cardclub.environment import whole_number


def add_address_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--host",
        default="127.0.0.1",
        help="the address to listen on; 0.0.0.0 lets the local network in (default: 127.0.0.1)",
    )
    parser.add_argument(
        "--port",
        type=int,
        default=whole_number("PORT", 8000, least=1, most=65535),
        help="the port to listen on (default: PORT, or 8000)",
    )
