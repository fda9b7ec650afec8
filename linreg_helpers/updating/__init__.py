"""`linreg-course --update`: renew a learner's lessons, and bring their work along.

stamps     what a lesson held when it was copied, so that the learner's work can be told from it
merging    one cell that both the learner and the course have changed
carrying   where each piece of work goes in the new lessons
folder     the learner's files: copying, comparing, keeping the old ones and writing the new
report     what was and was not carried, in words
"""
