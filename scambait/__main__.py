from scambait.cli.main import main

main()
