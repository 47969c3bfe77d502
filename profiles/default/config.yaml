# Lets --cores be left out.
cores: all
# After a kill, carry on without being asked.
rerun-incomplete: true
