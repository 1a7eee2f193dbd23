from scambait.research.dailydialog.command import main

main()
