import gc


def main() -> None:
    # Imports make no garbage, and searching them for it is much of a short command's time.
    gc.disable()
    from scambait.cli.main import main as command

    gc.freeze()
    gc.enable()
    command()


if __name__ == "__main__":
    main()
