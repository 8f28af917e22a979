from commandos.cli.main import main

main()
