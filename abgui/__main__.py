from abgui.cli.main import main

main()
