from cardclub.cli import main

main()
