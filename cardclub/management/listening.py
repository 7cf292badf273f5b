"""The flags that `up` and `web` share."""

from argparse import ArgumentParser

from cardclub.environment import whole_number


def add_address_arguments(parser: ArgumentParser, default: str) -> None:
    parser.add_argument(
        "--host",
        default="",
        help=f"the address to listen on; 0.0.0.0 lets the local network in (default: {default})",
    )
    parser.add_argument(
        "--port",
        type=int,
        default=whole_number("PORT", 8000, least=1, most=65535),
        help="the port to listen on (default: PORT, or 8000)",
    )
