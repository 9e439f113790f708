from vietcoref.cli import main

main(prog_name="vietcoref")
