"""HRED and Exemplar-HRED (Gonzalez et al., 2019) on MultiWOZ 2.0."""
